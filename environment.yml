name: stepwise-ml
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.14
  - anywidget >=0.9
  - filelock
  - ipywidgets >=8.1
  - jupyterlab >=4.4
  - jupytext
  - matplotlib-base >=3.10
  - nbgrader >=0.9.5
  - numba >=0.61
  - numpy >=2.0
  - openpyxl
  - pandas >=2.2
  - rich
  - scikit-learn >=1.7
  - typer
  - pip
  - pip:
      - -e .
