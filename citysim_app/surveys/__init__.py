"""Puts a file of questions to people from a file, or to residents. `lab.survey` scores the answers."""
