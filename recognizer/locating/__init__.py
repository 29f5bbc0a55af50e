"""From a page or a photo to a straight, evenly lit view of each figure in it. Start at `figures.locate`."""
