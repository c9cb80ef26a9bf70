"""The engine for levels with gates, ice, currents or tunnels. It learns movement from the rules."""
