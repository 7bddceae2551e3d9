"""A Streamlit app that draws the published file. It holds no rules of its own."""
