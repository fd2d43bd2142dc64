"""Getting the course onto a computer: its folder, its static site and the doctor."""
