"""The large generated city: districts, main roads, a river and blocks of flats."""
