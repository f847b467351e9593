# A computer with JupyterLab: the notebooks as they are committed.
profile: local
seed: 0
