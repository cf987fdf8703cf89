"""A depth camera. This one draws a red disc on a table, where a real one would call its maker's library."""

import numpy as np

import tandem

P_WP = np.array([0.45, -0.25, 0.03])
RADIUS = 0.025


class Drawn(tandem.Camera):
    def capture(self) -> tandem.Frame:
        height = self.model.X_WC[2, 3]
        v, u = np.mgrid[:self.model.height, :self.model.width]
        level_with_top = self.model.unproject(np.stack([u, v], axis=-1), height - P_WP[2])
        is_disc = np.linalg.norm(level_with_top - P_WP, axis=-1) < RADIUS
        colour = np.where(is_disc[..., None], (40, 40, 220), 170).astype(np.uint8)
        return tandem.Frame(self.model, colour, (height - P_WP[2] * is_disc).astype(np.float32))


tandem.run(Drawn())
