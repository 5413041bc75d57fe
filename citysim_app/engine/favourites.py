"""The player's favourite residents. They belong to the file: no hash covers them, no rewind undoes them."""

from citysim_app.engine.city import City
from citysim_app.errors import CitySimError
from citysim_app.history.recorder import fact_statement

MOST_FAVOURITES = 100
LONGEST_ID = 9


def favourites(city: City) -> list[int]:
    """In the order chosen. After a rewind, some may not have been born yet."""
    stored = city.archive.database.value("SELECT value FROM facts WHERE name = 'favourites'")
    words = stored.split(maxsplit=MOST_FAVOURITES)[:MOST_FAVOURITES] if isinstance(stored, str) else []
    return list(dict.fromkeys(int(word) for word in words if word.isdecimal() and len(word) <= LONGEST_ID))


def toggle_favourite(city: City, resident: int) -> None:
    chosen = favourites(city)
    if resident in chosen:
        chosen.remove(resident)
    elif len(chosen) < MOST_FAVOURITES:
        chosen.append(resident)
    else:
        raise CitySimError(f"There are {MOST_FAVOURITES} favourites already. Take the star off one first.")
    city.store([fact_statement("favourites", " ".join(map(str, chosen)))])
