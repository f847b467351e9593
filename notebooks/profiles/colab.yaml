# Google Colab.
profile: colab
seed: 0
