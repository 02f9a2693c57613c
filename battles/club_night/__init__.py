"""The club night page: the plan for an evening, and the steps that a GM may take by hand."""
