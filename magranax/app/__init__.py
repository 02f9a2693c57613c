"""The site as an app on a phone. See "The app" in docs/architecture.md."""
