# conda env create -f environment.yml && conda activate labkit && labkit lab
name: labkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy>=2.0
  - charset-normalizer
  - mistune>=3.1,<4
  - tqdm>=4.60
  # the course
  - jupyterlab>=4
  - matplotlib-base>=3.8
  - ipywidgets>=7.7.1
  - scikit-learn>=1.6
  # grading, tests and builds
  - nbclient>=0.10
  - jupytext>=1.16
  - nbval>=0.11
  - pandas
  - papermill>=2.6
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - -e .[dev] # labkit itself, and the few packages not listed above
