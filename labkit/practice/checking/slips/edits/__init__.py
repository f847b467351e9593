"""The edits that undo each slip, by topic.

Each public function is named after the slip that it looks for. It yields every edit that might
undo that slip. Most of these edits are wrong: the search runs them to find one that works.
"""
