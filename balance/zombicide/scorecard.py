MEANS = (
    "rounds",
    "deaths",
    "kills",
    "escapes",
    "necromancers_killed",
    "dragon_fires",
    "ballista_shots",
    "dragons_driven_off",
)
