"""A `Chart` as each output, and a table as a `Chart`. Pure functions.

Other packages enter by `formats`, `tactile`, `imports` and `practice`. Within, imports run one way:
`gravvitas`, `tactile` and the other files -> `description` -> `analysis` -> `plot` -> `wording` and `geometry`.
"""
