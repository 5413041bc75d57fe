"""The town's ambient sound."""
