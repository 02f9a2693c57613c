from django.db import models

from .entries import Entry


class News(models.Model):
    """A GM's post. Its entry gives it a number, an author, a time and a place in the chronicle."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="news")
    title = models.CharField("headline", max_length=120)
    text = models.TextField(max_length=10_000, blank=True)  # Markdown

    class Meta:
        verbose_name_plural = "news"

    def __str__(self) -> str:
        return self.title
