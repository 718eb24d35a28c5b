# From this folder: conda env create -f environment.yml && conda activate lecture && lecture start
name: lecture
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.15
  - anywidget
  - babel
  - cvxpy
  - filelock
  - ipykernel
  - ipywidgets
  - jupyterlab
  - lazy-loader
  - markdown-it-py
  - matplotlib-base
  - nbclient
  - numpy
  - pandas
  - pillow
  - python-calamine
  - scikit-learn
  - scipy
  - statsmodels
  - tqdm
  # To check the lessons with `pytest notebooks`.
  - nbval
  - pytest
  - pytest-xdist
  # pip adds the course itself and the publishing tools.
  - pip
  - pip:
      - --editable .[publish]
