"""The generated town or city: districts, main roads, a river and buildings."""
