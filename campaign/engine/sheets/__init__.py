"""Order sheets (section 13): the answers that an army gives ahead, and how they are carried out."""
