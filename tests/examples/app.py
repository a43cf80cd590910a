"""The examples of flows, on one worker."""

from ecluse import App
from examples import checkout, documents, replication

app = App([documents.documents, checkout.checkout, replication.replication])
