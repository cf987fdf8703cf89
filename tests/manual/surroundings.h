#pragma once

// What the manual's fragments of C++ take for granted.

#include <iostream>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/bdi_behaviour.h"
#include "agents/fipa/initiators.h"
#include "agents/fipa/responder.h"
#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/local_platform.h"
#include "arms/driver.h"
#include "arms/planner.h"
#include "arms/postures.h"
#include "arms/urdf.h"

using namespace std::chrono_literals;
using namespace tandem;

extern Agent& agent;
extern Behaviour& self;
extern Behaviour* behaviour;
extern BdiBehaviour* mind;

extern arms::ArmDriver& driver;
extern const std::string text;
extern const Eigen::Isometry3d X_WB;
extern const Eigen::Vector3d p_park, p_piece;
extern const std::vector<arms::Obstacle> obstacles;
