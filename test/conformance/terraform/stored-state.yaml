accepted: {}
differences: []
