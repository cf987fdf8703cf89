#include "agents/robot/drivers/driver_server.h"
#include "arms/franka/libfranka.h"

int main() { return tandem::robot::ServeDriver(*tandem::arms::franka::OpenLibfranka()); }
