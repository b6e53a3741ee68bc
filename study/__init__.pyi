from .steps import build as build
