"""The rules, and the bot that they call for each choice.

Choices come up deep inside loops, such as the sharing out of hits. Calling the bot there keeps each
rule a plain function, with no stack to pause and resume. pyproject.toml lists the modules in order.
"""
