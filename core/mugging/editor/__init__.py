"""The rule editor's side of the core: a rule file as a form, the form's layout, and a preview of the rule."""
