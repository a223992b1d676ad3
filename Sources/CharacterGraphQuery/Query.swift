// The query language: its parser, and the matcher that answers a query.
