"""What every request passes through: middleware, the repeat guard and the error pages."""
