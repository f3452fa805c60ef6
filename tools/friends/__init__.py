"""Devices and relays in memory, for the tests of games with friends and their simulation."""
