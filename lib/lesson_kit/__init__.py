"""What every lesson is built from: controls, scenes, links, challenges and text."""
