"""What a sky has beside its gradient: the hour of the day, clouds, stars and the moon."""
