"""Excel workbooks.

The output is a new package made of the parts and elements that are known and scanned; the rest is left out. They are
edited as XML because saving with openpyxl loses the result of every formula and carries charts and pivot caches along.
"""
