"""The learner's commands: `labkit quiz`, `progress`, `again` and `review`."""
