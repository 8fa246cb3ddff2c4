"""The version. The package takes it from here, so that it is right even in a clone that was not installed again."""

VERSION = "0.4.0"
