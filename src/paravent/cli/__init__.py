"""The `paravent` program: a module for each of its commands."""
