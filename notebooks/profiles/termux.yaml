# A phone. Set pictures to true to draw with matplotlib, at the cost of its memory.
profile: termux
seed: 0
pictures: null
