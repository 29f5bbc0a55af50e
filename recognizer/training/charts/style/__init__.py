"""What a chart is drawn with: the canvas, type, colours and pens, and a theme that chooses among them."""
