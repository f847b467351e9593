"""The files that carry marks to a learning management system: Canvas, Moodle or Gradescope."""
