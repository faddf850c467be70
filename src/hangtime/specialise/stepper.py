from hangtime.kernel.step import step


class Stepper:
    def __init__(self, rules, terrain):
        self.rules, self.terrain = rules, terrain

    def step(self, body, buttons, stick):
        step(body, buttons, stick, self.rules, self.terrain)

    def follow_terrain(self):
        pass
