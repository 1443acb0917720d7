"""The compiled rules. Calls go one way: advance, phases, steps, primitives, queries."""
