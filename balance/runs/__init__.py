"""Plans, plays, stores and reads runs. It knows no game and no command."""
