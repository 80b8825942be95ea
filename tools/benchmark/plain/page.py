"""The yardstick: the threshold lesson with a stock slider, a stock chart and Streamlit's default settings."""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

BILL = ["bill_length_mm", "bill_depth_mm"]


@st.cache_data
def load() -> pd.DataFrame:
    table = pd.read_csv(Path(__file__).resolve().parents[3] / "data" / "penguins.csv")
    return table[table["species"].isin(["Adelie", "Chinstrap"])].dropna(subset=BILL)


birds = load()
cut = st.slider("Threshold", min_value=0.01, max_value=0.99, value=0.5)
chinstrap = birds["species"] == "Chinstrap"
classifier = make_pipeline(StandardScaler(), LogisticRegression()).fit(birds[BILL].to_numpy(), chinstrap)
mistaken = birds[(classifier.predict_proba(birds[BILL].to_numpy())[:, 1] >= cut) != chinstrap]

length, depth = np.mgrid[30:60:100j, 14:23:100j]
shade = classifier.predict_proba(np.column_stack([length.ravel(), depth.ravel()]))[:, 1].reshape(length.shape).T
grid = {"x": length[:, 0], "y": depth[0], "z": shade}
chart = go.Figure().add_heatmap(**grid).add_contour(**grid, contours={"start": cut, "end": cut, "coloring": "none"})
for group in (birds[chinstrap], birds[~chinstrap], mistaken):
    chart.add_scatter(x=group[BILL[0]], y=group[BILL[1]], mode="markers")
st.plotly_chart(chart, key="chart")
st.metric("Mistakes", len(mistaken))
