"""MetaPro's multi-task tagger (section 3.1), which is both the teacher and the student."""
