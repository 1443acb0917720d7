"""The Resident Evil Deck Building Game. Private: use the functions of `balance`."""
