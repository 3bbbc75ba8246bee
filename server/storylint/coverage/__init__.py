"""The Elementary Scenario Component Metric (Kirilov, Kolkman and Butijn): does a summary keep the facts?"""
