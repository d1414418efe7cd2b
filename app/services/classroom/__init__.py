"""Classes, the teacher's dashboard and challenges."""
