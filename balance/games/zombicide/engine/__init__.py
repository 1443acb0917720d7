"""The rules. Only `choices` calls on the bots, and it checks what they answer."""
