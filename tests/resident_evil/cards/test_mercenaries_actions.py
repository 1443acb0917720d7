from tests.resident_evil.cards.registry import card, expert_uses
from tests.resident_evil.position import Position, Seat


@card("mercenaries/AC-046")
def test_melee_adds_10_damage_after_its_icons():
    game = Position(Seat(hand=["Melee"], deck=["Ammo x30"]), mansion=["Venomous Snake"])
    game.play("Melee")
    assert (game.p1.hand, game.ammo) == (["Ammo x30"], 20)
    game.explore()
    assert (game.damage, game.p1.attached) == (10, ["Venomous Snake"])


@expert_uses("mercenaries/AC-046")
def test_expert_plays_melee_to_feed_a_weapon_and_finish_the_boss():
    hand = ["Melee", "Custom Lightning Hawk", "Custom Pump-Action Shotgun", "Ammo x30", "Ammo x30"]
    assert Position(Seat(hand=hand)).expert_plays_turn().ending == "win"
