"""The loaders of research data and labels that training and evaluation share."""
