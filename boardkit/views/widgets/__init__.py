"""The Table and the Explorer: live boards that take clicks."""
