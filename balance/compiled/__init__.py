"""What any compiled game needs: typed records, rules, randomness and a cached build."""
