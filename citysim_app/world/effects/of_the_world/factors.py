"""What the rules read for as long as it lasts. Each but the last is a change in percent."""

from citysim_app.world.town.effect_kind import Kind, register

for name in (
    "harvest",  # how much food can be made
    "costs",  # of food's supplies
    "output",  # what work yields
    "orders",  # from outside
    "outings",  # how willing people are to go out
    "contagion",
    "hardship",  # points of health that the frail lose each night
):
    register(Kind(name))
