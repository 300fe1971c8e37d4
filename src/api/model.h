#pragma once

#include "evaluation/workspace.h"
#include "model/model.h"

struct mw_model : mixwell::Model {
  mutable mixwell::Workspaces workspaces{};
};
