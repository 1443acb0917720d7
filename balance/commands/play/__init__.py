"""`balance play`, `balance.start` and `balance.environment`: one game, answered from outside."""
