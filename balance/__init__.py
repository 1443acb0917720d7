"""A balance analyzer for the Resident Evil Deck Building Game."""
