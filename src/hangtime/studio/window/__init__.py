"""The studio's window, on pygame-ce and pygame_gui. `app` ties its panels together."""
